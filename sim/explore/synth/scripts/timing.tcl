# Lists the latest arrival at every endpoint, in ns. The period changes no arrival time.
read_liberty cells.lib
set_cmd_units -time ns
read_verilog netlist.v
link_design @TOP@
create_clock -name clock -period 1000 clk_i
set_input_delay 0 -clock clock [delete_from_list [all_inputs] [get_ports clk_i]]
set_output_delay 0 -clock clock [all_outputs]
report_checks -format end -group_count 1000000 -digits 4
