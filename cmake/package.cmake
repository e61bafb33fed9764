# `cpack` in the build folder makes a .deb, and a tarball that runs from wherever it is unpacked.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR ${PROJECT_NAME})
set(CPACK_PACKAGE_CONTACT ${PROJECT_NAME})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_depends.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A C model and synthesizable Verilog of AMD's CDNA matrix cores and NVIDIA's
tensor cores, a program that runs the two in lockstep, and the C library.")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "verilator (>= 5.006), g++, zlib1g-dev, llvm-22")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gtkwave, gnuplot-nox, yosys, opensta, qflow-tech-osu018, \
iverilog, nextpnr-ice40, fpga-icestorm, openmpi-bin, libsystemc-dev")

include(CPack)
