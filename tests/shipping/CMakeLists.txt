# The scripts in this folder need the cross tools, and are run by .ci/full.
find_program(SALVO_PYTHON python3 REQUIRED)
add_test(NAME shipping.driver COMMAND ${SALVO_PYTHON} -X utf8 -B -m tests.shipping.driver_test
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
