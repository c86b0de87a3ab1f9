# The pressure and the hexatic order of a gas as it freezes, beside published values.
#@ along gas.packing
#@ uses billiards_mixing.gp
#@ table gas gas.packing gas.count compressibility_factor compressibility_factor_correlated_error slow_mixing hexatic_order hexatic_order_standard_error
#@ size 1100 520
load "billiards_mixing.gp"

# Packing, and P d²/kT for the diameter d, of 870 discs in a periodic square. From Li, Nishikawa,
# Höllmer, Carillo, Maggs and Krauth, "Hard-disk pressure computations: a historic perspective",
# J. Chem. Phys. 157, 234111 (2022), as their repository HistoricDisks lists them. The errors are
# at most 0.005.
$published << END
0.670 7.986779
0.672 8.093305
0.674 8.199729
0.676 8.305464
0.678 8.410215
0.680 8.513249
0.682 8.613949
0.684 8.711343
0.686 8.804458
0.688 8.891164
0.690 8.969898
0.692 9.03666
0.694 9.089054
0.696 9.12212
0.698 9.13414
0.700 9.12966
0.702 9.11472
0.704 9.09681
0.706 9.08175
0.708 9.07174
0.710 9.06469
0.712 9.0541
0.714 9.0310
0.716 9.0272
0.718 9.0507
END
# Where an endless gas has liquid and hexatic side by side: Bernard and Krauth, "Two-step melting
# in two dimensions: first-order liquid-hexatic transition", Phys. Rev. Lett. 107, 155704 (2011).
set object 1 rectangle from 0.700, graph 0 to 0.716, graph 1 behind fillcolor rgb "#f3ead6" \
    fillstyle solid noborder

unset title
set multiplot layout 1,2 title figure_title font TITLE_FONT
set xlabel "packing"
set xrange [gas_packing_min - 0.005:gas_packing_max + 0.005]
set key top left
@LEGEND
set ylabel "pressure P d²/kT"
# With the density n = 4 packing / (π d²) and P = factor × n k T, P d²/kT is:
reduced(factor) = 4 / pi * column("gas_packing") * factor
# With no net momentum, N balls share their energy as N - 1 free ones do, and so are a little hotter
# than `temperature` says. Monte Carlo has no such effect.
pressure(dummy) = reduced(1 + (column("compressibility_factor") - 1) * (1 - 1 / column("gas_count")))
plot $published with lines linestyle REFERENCE title "Li and others, 870 discs", \
     for [i=1:block_count] gas(i) using "gas_packing":(pressure(0)):\
         (reduced(column("compressibility_factor_correlated_error"))) with yerrorbars linetype i \
         title block_count > 1 ? block_label[i] : "simulated", \
     for [i=1:block_count] gas(i) using "gas_packing":(if_slow(pressure(0))) @SLOW_MARK

set rmargin 3
set ylabel "hexatic order |mean ψ₆|"
set yrange [0:1]
plot keyentry with boxes fillcolor rgb "#f3ead6" fillstyle solid noborder \
         title "liquid turns hexatic (Bernard and Krauth)", \
     for [i=1:block_count] gas(i) using "gas_packing":"hexatic_order":"hexatic_order_standard_error" \
         with yerrorbars linetype i notitle, \
     for [i=1:block_count] gas(i) using "gas_packing":(if_slow(column("hexatic_order"))) @SLOW_MARK
unset multiplot
