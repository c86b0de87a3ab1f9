# Energy and momentum over a game. Each is constant once the losses and the cushions' impulse are counted.
#@ table series time kinetic_energy lost_energy momentum cushion_impulse
#@ blocks 6
#@ size 1100 520
unset title
set multiplot layout 1,2 title figure_title font TITLE_FONT
set xlabel time_label
set key bottom left opaque
@LEGEND
name(i, alone) = block_count > 1 ? block_label[i] : alone

set ylabel kinetic_energy_label
set yrange [0:kinetic_energy_max > 0 ? 1.1 * kinetic_energy_max : 1]
plot for [i=1:block_count] series(i) using "time":"kinetic_energy" \
         with lines linetype i linewidth 2 * (block_count - i) + 2 title name(i, "kinetic"), \
     for [i=1:block_count] series(i) using "time":(column("kinetic_energy") + column("lost_energy")) \
         with lines linestyle REFERENCE title i == 1 ? "with the lost energy" : ""

set ylabel "momentum along x (kg m/s)"
reach = abs(momentum_x_min) > abs(momentum_x_max) ? abs(momentum_x_min) : abs(momentum_x_max)
if (reach > 0) { set yrange [-1.4 * reach:1.1 * reach] } else { set yrange [-1:1] }
plot for [i=1:block_count] series(i) using "time":"momentum_x" \
         with lines linetype i linewidth 1.5 title block_count > 1 ? "" : "of the balls", \
     for [i=1:block_count] series(i) using "time":(column("momentum_x") - column("cushion_impulse_x")) \
         with lines linestyle REFERENCE title i == 1 ? "less the cushions' impulse" : ""
unset multiplot
