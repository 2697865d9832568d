# CTest reads this when it starts, and asks each test program which cases it has.

# Adds the test NAME, unless the program has no case that matches SPEC.
function(rb_list_test name program spec)
  execute_process(COMMAND "${program}" --list-tests "${spec}" OUTPUT_VARIABLE cases ERROR_QUIET)
  if(cases MATCHES "\n0 matching test cases")
    return()
  endif()
  add_test(${name} "${program}" "${spec}")
  set_tests_properties(${name} PROPERTIES LABELS "${ARGN}" TIMEOUT 900 SKIP_RETURN_CODE 77
    ENVIRONMENT OMP_WAIT_POLICY=passive)  # two tests share the cores
endfunction()

# A case is in the slow tier if it has the tag [slow], and in the quick tier if it does not.
function(rb_list_tiers name program spec label)
  rb_list_test(${name} "${program}" "${spec}~[slow]" ${label})
  rb_list_test(${name}.slow "${program}" "${spec}[slow]" ${label} slow)
endfunction()

# rb_list_tests(PROGRAM LABEL TAG...): the tests LABEL.TAG, and LABEL.other for cases with none of the tags.
function(rb_list_tests program label)
  set(no_tag "")
  foreach(tag IN LISTS ARGN)
    rb_list_tiers(${label}.${tag} "${program}" "[${tag}]" ${label})
    string(APPEND no_tag "~[${tag}]")
  endforeach()
  rb_list_tiers(${label}.other "${program}" "${no_tag}" ${label})
endfunction()
