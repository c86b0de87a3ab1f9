# The potential at the probes.
#@ table probes probe_position relative_height region potential_infinite_variance potential potential_standard_error potential_exact
#@ uses shell_probes.gp

value_label = potential_label
diverges(dummy) = column(4) > 0 && force_exponent[i] >= 4
load "shell_probes.gp"
