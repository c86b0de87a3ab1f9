# The picture of each sweep point, side by side: pixel for pixel, where it fits.
#@ image picture image
#@ panels 490 300 3

TITLE_PIXELS = 40.0; LABEL_PIXELS = 28.0; GAP_PIXELS = 6.0
cell_width = 1.0 * figure_width / panel_columns
cell_height = (figure_height - TITLE_PIXELS) / panel_rows
least(a, b) = a < b ? a : b
scale = least((cell_width - GAP_PIXELS) / picture_width, (cell_height - LABEL_PIXELS) / picture_height)
scale = scale > 1 ? floor(scale) : scale

unset title; unset key; unset border; unset tics; unset grid
set xrange [-0.5:picture_width - 0.5]
set yrange [-0.5:picture_height - 0.5]
set multiplot title figure_title font TITLE_FONT
do for [i=1:block_count] {
    left = floor(((i - 1) % int(panel_columns) + 0.5) * cell_width - scale * picture_width / 2)
    top = floor(figure_height - TITLE_PIXELS - LABEL_PIXELS - (i - 1) / int(panel_columns) * cell_height) + 4
    set lmargin at screen 1.0 * left / figure_width
    set rmargin at screen (1.0 * left + scale * picture_width) / figure_width
    set tmargin at screen 1.0 * top / figure_height
    set bmargin at screen (1.0 * top - scale * picture_height) / figure_height
    set title block_label[i] font FONT offset 0, -0.8
    plot picture(i) binary filetype=png with rgbimage
}
unset multiplot
