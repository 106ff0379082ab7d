flowstep_tests(recording seeking LINK flowstep_driver flowstep_ops)
