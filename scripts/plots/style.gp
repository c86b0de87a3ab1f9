# The look that every picture shares. It is loaded before each script; docs/plot_scripts.md lists its names.

# Okabe and Ito's colors, which color-blind readers can tell apart.
BLUE = "#0072b2"; ORANGE = "#e69f00"; GREEN = "#009e73"; RED = "#d55e00"
PURPLE = "#cc79a7"; SKY = "#56b4e9"; GOLD = "#b8a400"; GRAY = "#8a8a8a"; INK = "#222222"
# Stops along the color maps viridis and ColorBrewer's RdBu.
SEQUENTIAL = "set palette defined (0 '#440154', 1 '#46327e', 2 '#365c8d', 3 '#277f8e', \
    4 '#1fa187', 5 '#4ac16d', 6 '#a0da39', 7 '#fde725')"
DIVERGING = "set palette defined (0 '#b2182b', 1 '#ef8a62', 2 '#fddbc7', 3 '#f7f7f7', \
    4 '#d1e5f0', 5 '#67a9cf', 6 '#2166ac')"
FONT = sprintf("DejaVu Sans,%g", font_size)
TITLE_FONT = sprintf("DejaVu Sans,%g", font_size + (is_for_paper ? 1 : 2))
SMALL_FONT = sprintf("DejaVu Sans,%g", font_size * 9 / 11)
# For margins: about what a line and a letter of text take up, as shares of the picture.
text_line = 1.9 * font_size / figure_height
text_letter = 0.85 * font_size / figure_width

# A picture for paper is laid out at 96 pixels to the inch, where a font has its true size in points.
# Its lines and marks are finer, and its PNG has 300 pixels to the inch.
fine_ = is_for_paper ? 0.6 : 1
zoom_ = is_for_paper ? 300 / 96.0 : 1
inch_ = is_for_paper ? 96.0 : 144.0

# Each terminal has its own units. The scales below make its text, lines and marks match the PNG's.
if (figure_format eq "svg") {
    set terminal svg size figure_width, figure_height noenhanced font FONT fontscale 1.33 \
        background "white" linewidth fine_ rounded
}
if (figure_format eq "pdf") {
    set terminal pdfcairo size figure_width / inch_, figure_height / inch_ noenhanced font FONT \
        fontscale 72 / inch_ linewidth 129.6 / inch_ * fine_ pointscale 93.6 / inch_ * fine_ rounded
}
if (figure_format eq "png") {
    set terminal pngcairo size floor(figure_width * zoom_ + 0.5), floor(figure_height * zoom_ + 0.5) \
        noenhanced font FONT fontscale zoom_ linewidth zoom_ * fine_ pointscale zoom_ * fine_ rounded
}
set output sprintf("picture_%d.%s", frame, figure_format)

set linetype 1 linecolor rgb BLUE linewidth 2 pointtype 7
set linetype 2 linecolor rgb ORANGE linewidth 2 pointtype 5
set linetype 3 linecolor rgb GREEN linewidth 2 pointtype 9
set linetype 4 linecolor rgb RED linewidth 2 pointtype 13
set linetype 5 linecolor rgb PURPLE linewidth 2 pointtype 11
set linetype 6 linecolor rgb SKY linewidth 2 pointtype 15
set linetype 7 linecolor rgb GOLD linewidth 2 pointtype 6
set linetype 8 linecolor rgb GRAY linewidth 2 pointtype 4
set linetype 9 linecolor rgb INK linewidth 2 pointtype 8
set linetype 10 linecolor rgb "#882255" linewidth 2 pointtype 12
set linetype 11 linecolor rgb "#332288" linewidth 2 pointtype 10
set linetype 12 linecolor rgb "#117733" linewidth 2 pointtype 14
set linetype cycle 12
REFERENCE = 100
set style line REFERENCE linecolor rgb INK linewidth 1.3 dashtype (18, 12)
@SEQUENTIAL

# gnuplot's six digits would give every tic of a narrow range the same label.
is_narrow(low, high) = high > low && high - low < 1e-4 * abs(high)
NARROW_FORMAT = "%.14g"

set border 3 linewidth 1 linecolor rgb "#555555"
set tics nomirror out scale 0.6 textcolor rgb INK
set grid xtics ytics back linetype 1 linewidth 0.7 linecolor rgb "#e4e4e4"
set key Left reverse samplen 2 spacing 1.15 textcolor rgb INK
# A script that places its key writes @LEGEND after that, so that the entry's `legend` has the last word.
corner_ = strstrt(legend_place, "_")
LEGEND = legend_place eq "" ? "" : legend_place eq "none" ? "unset key" : \
    legend_place eq "below" ? "set key outside center bottom horizontal height 0.8" : \
    "set key vertical maxrows auto height 0 " . (legend_place eq "right" ? "outside right top" : \
        "inside " . legend_place[:corner_ - 1] . " " . legend_place[corner_ + 1:])
@LEGEND
set pointsize 0.8
set title figure_title font TITLE_FONT textcolor rgb INK

if (log_x) { set logscale x }
if (log_y) { set logscale y }
if (log_z) { set logscale zcb }
if (has_x_range) { set xrange [x_range_low:x_range_high] }
if (has_y_range) { set yrange [y_range_low:y_range_high] }
