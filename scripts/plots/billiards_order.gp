# The table at the end of a game, each ball colored by its hexatic order. If `ball_hexatic_angle` is
# there, a second panel colors it by the direction of its neighbors, so that grains stand out.
#@ each
#@ uses billiards_cloth.gp
#@ table balls final_position ball_radius ball_hexatic_order ball_hexatic_angle?
#@ size 1200 580
x_low = final_position_x_min; x_high = final_position_x_max
y_low = final_position_y_min; y_high = final_position_y_max
unset title
set multiplot layout 1, 1 + has_ball_hexatic_angle title figure_title font TITLE_FONT
load "billiards_cloth.gp"
DISCS = 'balls(1) using "final_position_x":"final_position_y":\
    (greater(column("ball_radius"), least_radius))'

set cblabel "hexatic order |ψ₆|"
set cbrange [0:1]
plot @OBSTACLES, @DISCS:"ball_hexatic_order" with circles linecolor palette fillstyle solid noborder

if (has_ball_hexatic_angle) {
    # The two ends are one direction, so they have one color.
    set palette defined (0 "#332288", 1 BLUE, 2 SKY, 3 "#e8e0b0", 4 ORANGE, 5 "#b2304b", 6 "#332288")
    set cblabel "direction of the neighbors (deg)"
    set cbrange [-30:30]
    plot @OBSTACLES, @DISCS:"ball_hexatic_angle" with circles linecolor palette fillstyle solid noborder
}
unset multiplot
