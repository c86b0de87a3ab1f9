# Draws picture_1.png (and so on, one for each frame) from the files in this folder:
#     gnuplot draw.gp
# data.gp and frame_N.gp hold what was exported from the result; script.gp is the picture itself.
set encoding utf8
load "data.gp"
if (!exists("first_frame")) { first_frame = 1; frame_step = 1 }
do for [frame_ = first_frame:frame_count:frame_step] {
    reset
    frame = frame_
    load sprintf("frame_%d.gp", frame)
    load "style.gp"
    load "script.gp"
    unset multiplot
    unset output
}
