# The field at the probes.
#@ table probes probe_position relative_height region infinite_variance field field_standard_error field_exact divergent
#@ uses shell_probes.gp

value_label = field_label
diverges(dummy) = column("divergent") > 0
load "shell_probes.gp"
