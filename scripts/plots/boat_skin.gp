# The skin that the water acts on, from above and from below, and what was left out as inside.
#@ table mesh triangle corner mesh_position mesh_role mesh_depth
#@ blocks 1
#@ size 1200 480
#@ option azimuth 35

unset title
unset border
unset tics
unset grid
unset key
set multiplot title figure_title font TITLE_FONT
set view equal xyz
set xyplane relative 0
set pm3d depthorder

stats mesh(1) using "mesh_position_x":"mesh_position_y" nooutput
cx = (STATS_min_x + STATS_max_x) / 2; cy = (STATS_min_y + STATS_max_y) / 2
across = sqrt((STATS_max_x - STATS_min_x)**2 + (STATS_max_y - STATS_min_y)**2)
stats mesh(1) using "mesh_position_z" nooutput
cz = (STATS_min + STATS_max) / 2
height = STATS_max - STATS_min
reach = 0.501 * (across > height ? across : height)
set xrange [cx - reach:cx + reach]; set yrange [cy - reach:cy + reach]; set zrange [cz - reach:cz + reach]
edge_width = STATS_records > 30000 ? 0.05 : 0.25

# gnuplot 5 gives all polygons of a plot one color, so each kind is a plot of its own. Those of
# other kinds are moved out of the box, as in boat_hull.gp.
array colors[4] = ["#eeeeee", "#8ccbf0", "#fec44f", "#d7604c"]
array names[4] = ["dry skin", "skin that reaches under water", "lid over an opening", "left out as inside"]
# A triangle's kind must be known at its first corner, so the wet ones are listed beforehand.
array wet[STATS_records / 3]
stats mesh(1) using (t = int($0) / 3 + 1, wet[t] = (int($0) % 3 > 0 && wet[t]) || column("mesh_depth") > 0) nooutput
# Column 1 is the triangle, and column 6 is its mesh_role.
kind_of(dummy) = $6 > 0 ? $6 + 2 : 1 + wet[int($1) + 1]
shown(dummy) = kind_of(0) == kind
MESH = 'splot for [kind=first:last] mesh(1) skip 1 \
    using (shown(0) ? $3 : cx):(shown(0) ? $4 : cy):(shown(0) ? $5 : 1e9) \
    with polygons fillcolor rgb colors[kind], "+" using (cx):(cy):(cz) with points pointsize 0 linecolor rgb "#ff000000"'

array captions[3] = ["from above", "from below", "inside"]
do for [panel=1:3] {
    set origin (panel - 1) / 3.0, 0.05
    set size 1 / 3.0, 0.87
    set view panel == 2 ? 112 : 62, azimuth, 1.9 - 0.3 * height / reach / 2
    set label 1 captions[panel] at screen (panel - 0.5) / 3, 0.88 center
    set pm3d border linecolor rgb "#707070" linewidth edge_width
    first = 1; last = 3
    if (panel == 3) {
        set pm3d noborder
        set style fill transparent solid 0.25
        last = 2
        eval MESH
        unset label 1
        set pm3d border linecolor rgb "#602010" linewidth edge_width
        first = last = 4
        do for [kind=1:4] {
            set object kind rectangle from screen 0.24 * kind - 0.19, 0.03 rto screen 0.015, 0.035 \
                fillcolor rgb colors[kind] fillstyle solid noclip front
            set label kind + 1 names[kind] at screen 0.24 * kind - 0.168, 0.047
        }
    }
    set style fill solid
    eval MESH
}
