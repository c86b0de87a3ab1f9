# The first impact between two balls: each velocity, before and after, with its parts along the line
# of centers and across it. The game must have just these two balls and this one impact.
#@ each
#@ table states ball sample velocity ball_radius
#@ table impacts event_position event_impulse
#@ option arrow_scale 0.35
#@ size 1100 580
# Slots 1 and 2 hold the two balls before the impact, and slots 3 and 4 hold them after it.
array VX[4]; array VY[4]; array R[2]
slot(dummy) = int(column("ball")) + (column("sample") == 0 ? 1 : 3)
stats states(1) using (k = slot(0), VX[k] = column("velocity_x"), VY[k] = column("velocity_y"), \
                       R[(k - 1) % 2 + 1] = column("ball_radius")) nooutput
# The impulse on ball 0 points back along the line of centers.
impulse = sqrt(event_impulse_x_min**2 + event_impulse_y_min**2)
nx = -event_impulse_x_min / impulse; ny = -event_impulse_y_min / impulse
X(k) = event_position_x_min + (k - 1) * (R[1] + R[2]) * nx
Y(k) = event_position_y_min + (k - 1) * (R[1] + R[2]) * ny
normal(k) = arrow_scale * (VX[k] * nx + VY[k] * ny)
tangent(k) = arrow_scale * (VY[k] * nx - VX[k] * ny)

unset title
set multiplot layout 1,2 title figure_title font TITLE_FONT
set size ratio -1
reach = 1.3 * (R[1] + R[2])
set xrange [(X(1) + X(2)) / 2 - reach:(X(1) + X(2)) / 2 + reach]
set yrange [(Y(1) + Y(2)) / 2 - reach:(Y(1) + Y(2)) / 2 + reach]
set xlabel "x (m)"
set ylabel "y (m)"
unset grid
set clip two
set key top left
@LEGEND
set style arrow 1 head filled size screen 0.012, 20 fixed linewidth 2.5 linecolor rgb INK
set style arrow 2 head filled size screen 0.012, 20 fixed linewidth 2.5 linecolor rgb RED
set style arrow 3 head filled size screen 0.012, 20 fixed linewidth 2.5 linecolor rgb BLUE
do for [after=0:1] {
    set title after ? "after: only the normal parts have changed" : "before" font FONT
    k = 2 * after
    plot R using (X($1)):(Y($1)):2 with circles linecolor rgb "#e0e0e0" \
             fillstyle solid noborder notitle, \
         R using (X(1) + (2 * $1 - 3) * 3 * reach * nx):(Y(1) + (2 * $1 - 3) * 3 * reach * ny) \
             with lines linestyle REFERENCE title "line of centers", \
         R using (X($1)):(Y($1)):(arrow_scale * VX[k + $1]):(arrow_scale * VY[k + $1]) \
             with vectors arrowstyle 1 title sprintf("velocity × %g s", arrow_scale), \
         R using (X($1)):(Y($1)):(normal(k + $1) * nx):(normal(k + $1) * ny) \
             with vectors arrowstyle 2 title "normal part", \
         R using (X($1)):(Y($1)):(-tangent(k + $1) * ny):(tangent(k + $1) * nx) \
             with vectors arrowstyle 3 title "tangential part"
}
unset multiplot
