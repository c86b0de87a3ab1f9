# The potential at the probes.
#@ table probes probe_position relative_height region infinite_variance potential potential_standard_error potential_exact
#@ uses shell_probes.gp

value_label = potential_label
load "shell_probes.gp"
