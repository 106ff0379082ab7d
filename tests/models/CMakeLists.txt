flowstep_tests(files pictures profile LINK flowstep_command)
