flowstep_tests(bad_values types LINK flowstep_command)
