# The witness is linked once for each mutant, by c_trial.py, from the arguments in witness.rsp.
add_library(mutant_witness STATIC witness.c)
target_link_libraries(mutant_witness PRIVATE mfmasim_cosim)

set(libraries mutant_witness mfmasim_cosim mfmasim_files mfmasim_base mfmasim_arith mfmasim_tables)
add_dependencies(${libraries})
list(TRANSFORM libraries REPLACE "(.+)" "\"$<TARGET_FILE:\\1>\"")
list(JOIN libraries "\n" lines)
file(GENERATE OUTPUT witness.rsp CONTENT "${lines}\n-ljansson\n-lm\n")
