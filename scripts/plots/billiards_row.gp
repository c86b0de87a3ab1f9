# Balls that move along x: each one's center against time, within a band as wide as the ball.
#@ each
#@ table tracks ball time position ball_radius
set xlabel time_label
set ylabel "x (m)"
unset key
plot for [k=0:int(ball_max)] tracks(1) every :::k::k using "time":\
         (column("position_x") - column("ball_radius")):(column("position_x") + column("ball_radius")) \
         with filledcurves linetype k + 1 fillstyle transparent solid 0.25 noborder, \
     for [k=0:int(ball_max)] tracks(1) every :::k::k using "time":"position_x" with lines linetype k + 1
