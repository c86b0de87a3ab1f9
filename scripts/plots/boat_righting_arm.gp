# The righting-arm curve, with the metacentric height as its slope at the origin.
#@ table curve heel_angle righting_arm righting_arm_free_trim?
#@ values metacentric_height?

set xlabel heel_angle_label
set ylabel "righting arm (m)"
set xzeroaxis linetype 8 linewidth 1
set key below height 1
@LEGEND
name(i, what) = block_count > 1 ? block_label[i] : what
# At a small heel the arm is GM × heel, in radians. The line is drawn up to 20°, within the graph.
tangent(heel) = abs(heel) <= 20 && abs(metacentric_height[1] * heel * pi / 180) <= righting_arm_max ? \
    metacentric_height[1] * heel * pi / 180 : NaN

plot for [i=1:block_count] curve(i) using "heel_angle":"righting_arm" with lines linetype i \
        title name(i, "fixed trim"), \
    for [i=1:block_count * has_righting_arm_free_trim] curve(i) \
        using "heel_angle":"righting_arm_free_trim" with points linetype i pointtype 6 linewidth 1 \
        title i == block_count ? "free trim" : "", \
    for [i=1:block_count == 1 && has_metacentric_height] curve(1) \
        using "heel_angle":(tangent(column("heel_angle"))) with lines linestyle REFERENCE \
        title "GM × heel"
