# A film of the game, a frame for each sample.
#@ each
#@ animate sample
#@ uses billiards_cloth.gp
#@ table balls ball position ball_radius
#@ values time
#@ size 720 460
x_low = position_x_min; x_high = position_x_max; y_low = position_y_min; y_high = position_y_max
load "billiards_cloth.gp"
set label 1 sprintf("t = %.3g s", time[1]) at graph 1, 1 right offset 0, 0.7 textcolor rgb INK
plot @OBSTACLES, \
     balls(1) using "position_x":"position_y":(greater(column("ball_radius"), least_radius)):\
         (int(column("ball")) % 12 + 1) with circles linecolor variable fillstyle solid noborder
