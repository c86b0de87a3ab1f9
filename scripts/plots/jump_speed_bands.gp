# The speed that reaches the center, as a surface over radius and gravity, in bands of 5 m/s.
#@ along radius surface_gravity
#@ each
#@ table surface radius surface_gravity speed_to_center
#@ size 900 680

bands = ceil(speed_to_center_max / 5)
set palette maxcolors bands defined (0 '#009e73', 1 '#f0e442', (bands + 1) / 2.0 '#e69f00', \
    (bands > 3 ? bands - 1 : 3) '#882255')
set cbrange [0:5 * bands]
set cbtics 5
set cblabel speed_to_center_label offset 1, 0
set xlabel radius_label rotate parallel offset 0, -0.5
set ylabel surface_gravity_label rotate parallel offset 0, -0.5
set zlabel speed_to_center_label rotate parallel
set zrange [0:*]
set xyplane at 0
set ztics 5, 5
set view 62, 325
set border 21
set grid xtics ytics ztics
set pm3d interpolate 8, 8 depthorder
unset key
splot surface(1) using "radius":"surface_gravity":"speed_to_center" with pm3d
