# The pressure of a gas against its packing, with standard errors, beside the fit of Kolafa and
# Rottner, Molecular Physics 104, 3435 (2006), for equal discs in an endless gas.
#@ along gas.packing
#@ uses billiards_mixing.gp
#@ table gas gas.packing compressibility_factor compressibility_factor_standard_error slow_mixing?
#@ size 1100 500
load "billiards_mixing.gp"
# Their series for P V / N k T, in powers of u = packing / (1 - packing).
array A = [1, 2, 1.12801775, 0.00181895291, -0.0526134737, 0.0504960168, -0.0325537792, \
           0.0134578632, 0.00140888182, -0.00834273601, 0.00694127367, -0.00262254723, 0.000355746352]
series(u) = (sum [k=1:|A|] A[k] * u**(k - 1)) - 5.24672938e-9 * u**22 + 5.88054639e-23 * u**57
fit_at(packing) = packing <= 0.7 ? series(packing / (1 - packing)) : NaN

unset title
set multiplot layout 1,2 title figure_title font TITLE_FONT
set xlabel "packing"
set xrange [0:gas_packing_max + 0.03]
set key top left
@LEGEND
set ylabel compressibility_factor_label
plot fit_at(x) with lines linestyle REFERENCE title "Kolafa and Rottner", \
     for [i=1:block_count] gas(i) using "gas_packing":"compressibility_factor":\
         "compressibility_factor_standard_error" with yerrorbars linetype i \
         title block_count > 1 ? block_label[i] : "simulated", \
     for [i=1:block_count] gas(i) using "gas_packing":(if_slow(column("compressibility_factor"))) @SLOW_MARK

unset key
set rmargin 3
set ylabel "difference from the fit (%)"
percent(name) = 100 * column(name) / fit_at(column("gas_packing"))
plot 0 with lines linestyle REFERENCE, \
     for [i=1:block_count] gas(i) using "gas_packing":(percent("compressibility_factor") - 100):\
         (percent("compressibility_factor_standard_error")) with yerrorbars linetype i, \
     for [i=1:block_count] gas(i) using "gas_packing":\
         (if_slow(percent("compressibility_factor") - 100)) @SLOW_MARK
unset multiplot
