flowstep_tests(tables LINK flowstep_command)
