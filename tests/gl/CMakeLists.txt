salvo_test(gl salvo::salvo salvo_glad)
if(WIN32) # A browser's paths are the same code on every system.
  return()
endif()
gtest_discover_tests(test-gl TEST_PREFIX webgl. TEST_FILTER "-Driver.*:Scenes.*:ShaderLogs.*" DISCOVERY_MODE PRE_TEST
  DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT SALVO_TEST_WEBGL=1)
