# A bitstream for Lattice's iCE40-HX8K breakout board.
# It needs the Debian packages yosys, nextpnr-ice40 and fpga-icestorm.
#
#   make                        build mfma_hx8k.bin
#   make UNIT="mine.sv more.v"  with your own module mfma_dot
#   make BAUD=115200            for another rate than 1000000
#   make flash                  write it to the board's flash memory

UNIT = $(shell cat files.f)
BAUD = 1000000

SOURCES = $(UNIT) $(shell cat board.f)

.PHONY: flash always
.DELETE_ON_ERROR:

mfma_hx8k.bin: mfma_hx8k.asc
	icepack $< $@

# nextpnr fails if the design does not fit, or misses the clock.
mfma_hx8k.asc: mfma_hx8k.json hx8k.pcf
	nextpnr-ice40 --hx8k --package ct256 --freq 12 --json $< --pcf hx8k.pcf --asc $@ \
	  --quiet --log nextpnr.log

# Yosys only warns of a port of the wrong width.
mfma_hx8k.json: mfma_hx8k.ys $(SOURCES)
	yosys -q -e 'Resizing cell port' -l yosys.log -s $<

# Touched only when UNIT or BAUD has changed. A newer Yosys leaves a $scopeinfo cell for each
# flattened module, which an older nextpnr cannot place.
mfma_hx8k.ys: always
	@printf '%s\n' 'read_verilog -sv $(SOURCES)' 'chparam -set Baud $(BAUD) mfma_hx8k' \
	  'synth_ice40 -top mfma_hx8k' 'delete t:$$scopeinfo' 'write_json mfma_hx8k.json' \
	  'write_verilog -noattr netlist.v' > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

flash: mfma_hx8k.bin
	iceprog $<
