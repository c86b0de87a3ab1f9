# The table at the end of a game, the balls colored by speed, with their tracks if `position` is there.
#@ each
#@ uses billiards_cloth.gp
#@ table balls final_position final_velocity ball_radius
#@ table tracks ball? time? position?
#@ values method
#@ size 900 620
x_low = final_position_x_min; x_high = final_position_x_max
y_low = final_position_y_min; y_high = final_position_y_max
if (has_position) {
    x_low = position_x_min; x_high = position_x_max; y_low = position_y_min; y_high = position_y_max
}
speed(dummy) = sqrt(column("final_velocity_x")**2 + column("final_velocity_y")**2)
stats [*:*][*:*] balls(1) using (speed(0)) nooutput
load "billiards_cloth.gp"
set cblabel "speed (m/s)"
set cbrange [0:STATS_max > 0 ? STATS_max : 1]

# A track breaks where its ball passes through the seam of a periodic table.
last_x = last_y = 0
wraps(x, y) = table_boundary[1] eq "periodic" && \
    (abs(x - last_x) > x_high / 2 || abs(y - last_y) > y_high / 2)
unbroken(x, y) = (kept = wraps(x, y) ? NaN : y, last_x = x, last_y = y, kept)
TRACKS = !has_position ? "NaN" : 'tracks(1) using "position_x":\
    (unbroken(column("position_x"), column("position_y"))):(int(column("ball")) % 12 + 1) \
    with lines linewidth 1 linecolor variable'

plot @OBSTACLES, @TRACKS, \
     balls(1) using "final_position_x":"final_position_y":\
         (greater(column("ball_radius"), least_radius)):(speed(0)) \
         with circles linecolor palette fillstyle transparent solid (method[1] eq "event" ? 1 : 0.7) noborder
