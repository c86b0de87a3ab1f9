# Heave, and below it the pitch, roll and speed if they matter, and the energy if the option asks for it.
#@ table series time heave pitch_angle? roll_angle? speed? energy? wave_elevation?
#@ option show_energy false
#@ size 900 640

# An angle gets a panel if it varies by over half a degree, and the speed if it passes 1 m/s.
moves(low, high) = high - low > 0.5
show_pitch = has_pitch_angle && moves(pitch_angle_min, pitch_angle_max)
show_roll = has_roll_angle && moves(roll_angle_min, roll_angle_max)
show_speed = has_speed && speed_max > 1
show_energy = has_energy && show_energy
rows = 1 + show_pitch + show_roll + show_speed + show_energy
if (rows > 2 && !has_size) {
    figure_height = 200 + 220 * rows
    unset output
    load "style.gp"
}
has_key = block_count > 1 || has_wave_elevation
shows_water = has_wave_elevation && block_count == 1
label_length = 0
do for [i=1:block_count] { label_length = strlen(block_label[i]) > label_length ? strlen(block_label[i]) : label_length }
key_columns = floor(figure_width / (12.0 * label_length + 60)) + (label_length > 60)
key_rows = ceil(1.0 * block_count / key_columns)
key_share = has_key ? 22.0 * key_rows / figure_height : 0

unset title
set multiplot layout rows, 1 title figure_title font TITLE_FONT \
    margins 0.11, 0.97, 0.1, 0.92 - key_share spacing 0, 0.03
set xrange [time_min:time_max]
set format x ""
NEXT_ROW = 'rows = rows - 1; if (rows == 0) { set format x "%h"; set xlabel time_label }'
EACH = 'with lines linetype i linewidth 1.6'

eval NEXT_ROW
set ylabel heave_label
set key at screen 0.54, 0.935 center top vertical maxrows key_rows
@LEGEND
plot for [i=1:shows_water] series(1) using "time":"wave_elevation" \
        with lines linestyle REFERENCE title "water", \
    for [i=1:block_count] series(i) using "time":"heave" @EACH \
        title block_count > 1 ? block_label[i] : has_key ? "boat" : ""
unset key

if (show_pitch) {
    eval NEXT_ROW
    set ylabel "pitch (deg)"
    plot for [i=1:block_count] series(i) using "time":"pitch_angle" @EACH
}
if (show_roll) {
    eval NEXT_ROW
    set ylabel "roll (deg)"
    plot for [i=1:block_count] series(i) using "time":"roll_angle" @EACH
}
if (show_speed) {
    eval NEXT_ROW
    set ylabel "speed (m/s)"
    plot for [i=1:block_count] series(i) using "time":"speed" @EACH
}
if (show_energy) {
    eval NEXT_ROW
    set ylabel "energy (kJ)"
    set yrange [0:*]
    plot for [i=1:block_count] series(i) using "time":(column("energy") / 1000) @EACH
}
