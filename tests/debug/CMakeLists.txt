flowstep_tests(search LINK flowstep_debug flowstep_ops)
