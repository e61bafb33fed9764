/* A view as an SVG picture. The matrices stand one below the other, and the blocks of each flow
 * across the page. A cell names its lane and register, and has the colour of its group of 16
 * lanes, which is the unit in which BLGP moves them. */
#include <string.h>

#include "arith/term.h"
#include "programs/layout/view.h"

enum {
    GROUP_LANES = 16,

    /* In pixels. */
    MARGIN = 16,
    LINE = 22,     /* of a heading */
    AXIS = 18,     /* for the numbers of rows and columns */
    GAP = 14,      /* between blocks */
    CHARACTER = 5, /* of a register's label, with a little to spare */
    CELL_HEIGHT = 26,
    LEAST_CELL_WIDTH = 26,
    SPAN_CELL_WIDTH = 40, /* holds "28-31" above it */
    LEGEND_ENTRY = 110,
    LEAST_WIDTH = 600, /* holds the longest heading */
    FLOW_WIDTH = 960,  /* blocks wrap beyond this */
};

/* Light tints that differ without red against green; odd registers take the darker one. */
static const char *const colours[LANES / GROUP_LANES][2] = {
    {"#d3e8f8", "#a5cfef"}, {"#fde6c2", "#f8c97e"}, {"#cfeee2", "#98d9c0"}, {"#f3dcea", "#e3b3d1"}};

/* The measures of one matrix's part of the picture. */
struct panel {
    mfmasim_matrix matrix;
    struct shape shape;
    int cell_width, block_width, block_height;
    int across; /* blocks side by side */
    int width, height;
};

static struct panel panel_of(const struct view *view, mfmasim_matrix matrix)
{
    const struct shape shape = cell_shape(view, matrix);
    const int least = cell_span(view, matrix) > 1 ? SPAN_CELL_WIDTH : LEAST_CELL_WIDTH;
    struct panel panel = {matrix, shape, least, .across = shape.blocks};

    for (int i = 0; i < shape_size(shape); i++) {
        const struct phrase label = register_label(cell_place(view, matrix, element_at(shape, i)));

        panel.cell_width = max_int(panel.cell_width, CHARACTER * ((int)strlen(label.text) + 1));
    }
    panel.block_width = AXIS + shape.cols * panel.cell_width + GAP;
    panel.block_height = (shape.blocks > 1 ? 2 : 1) * AXIS + shape.rows * CELL_HEIGHT + GAP;
    while (panel.across > 1 && panel.across * panel.block_width > FLOW_WIDTH)
        panel.across /= 2;
    panel.width = panel.across * panel.block_width - GAP;
    panel.height = LINE + shape.blocks / panel.across * panel.block_height;
    return panel;
}

static void draw_text(FILE *svg, const char *style, int x, int y, const char *text)
{
    fprintf(svg, "<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>", style, x, y, text);
}

static void draw_box(FILE *svg, int x, int y, int width, int height, const char *colour)
{
    fprintf(svg, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>", x, y,
            width - 1, height - 1, colour);
}

static void draw_cell(FILE *svg, int x, int y, int width, struct place place)
{
    const int shade = place.reg / (place.bits == 64 ? 2 : 1) % 2;

    draw_box(svg, x, y, width, CELL_HEIGHT, colours[place.lane / GROUP_LANES][shade]);
    draw_text(svg, "lane", x + width / 2, y + 12, phrase_of("%d", place.lane).text);
    draw_text(svg, "reg", x + width / 2, y + 22, register_label(place).text);
    fputc('\n', svg);
}

static void draw_block(FILE *svg, const struct view *view, const struct panel *panel, int block,
                       int top)
{
    const int width = panel->cell_width;
    const int x = MARGIN + block % panel->across * panel->block_width + AXIS;
    int y = top + block / panel->across * panel->block_height + AXIS;

    if (panel->shape.blocks > 1) {
        draw_text(svg, "note", x, y - 3, phrase_of("block %d", block).text);
        y += AXIS;
    }
    for (int col = 0; col < panel->shape.cols; col++)
        draw_text(svg, "axis", x + col * width + width / 2, y - 5,
                  column_label(view, panel->matrix, col).text);
    for (int row = 0; row < panel->shape.rows; row++, y += CELL_HEIGHT) {
        draw_text(svg, "axis", x - AXIS / 2, y + 16, phrase_of("%d", row).text);
        for (int col = 0; col < panel->shape.cols; col++)
            draw_cell(svg, x + col * width, y, width,
                      cell_place(view, panel->matrix, (struct element){block, row, col}));
    }
}

/* The title and the legend. */
enum { HEAD_HEIGHT = 4 * LINE };

static void draw_head(FILE *svg, const struct view *view)
{
    draw_text(svg, "title", MARGIN, MARGIN + 14, view_title(view).text);
    draw_text(svg, "note", MARGIN, MARGIN + LINE + 14,
              "Each cell: lane, then register[bits] from the operand's first. Darker: every other "
              "register.");
    for (int group = 0; group < LANES / GROUP_LANES; group++) {
        const int x = MARGIN + group * LEGEND_ENTRY, y = MARGIN + 2 * LINE + 2;
        const int first = group * GROUP_LANES;

        draw_box(svg, x, y, 12, 16, colours[group][0]);
        draw_box(svg, x + 12, y, 12, 16, colours[group][1]);
        draw_text(svg, "note", x + 28, y + 12,
                  phrase_of("lanes %d-%d", first, first + GROUP_LANES - 1).text);
    }
    fputc('\n', svg);
}

void view_draw(const struct view *view, FILE *svg)
{
    struct panel panels[MATRICES];
    int count = 0, width = LEAST_WIDTH, height = HEAD_HEIGHT;

    for (mfmasim_matrix matrix = 0; matrix <= MFMASIM_MATRIX_SCALE_B; matrix++) {
        if (!view->shown[matrix])
            continue;
        panels[count] = panel_of(view, matrix);
        width = max_int(width, panels[count].width);
        height += panels[count++].height;
    }
    width += 2 * MARGIN;
    height += MARGIN;
    fprintf(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\">\n"
            "<title>%s</title>\n"
            "<style>\n"
            ".title { font-size: 16px; font-weight: bold }\n"
            ".matrix { font-size: 13px; font-weight: bold }\n"
            ".note { font-size: 11px }\n"
            ".axis { font-size: 9px; text-anchor: middle; fill: #555 }\n"
            ".lane { font-size: 11px; text-anchor: middle; font-weight: bold }\n"
            ".reg { font-size: 8px; text-anchor: middle }\n"
            "</style>\n"
            "<rect width=\"%d\" height=\"%d\" fill=\"white\"/>\n",
            width, height, width, height, view_title(view).text, width, height);
    draw_head(svg, view);
    for (int i = 0, top = MARGIN + HEAD_HEIGHT; i < count; top += panels[i++].height) {
        draw_text(svg, "matrix", MARGIN, top + 14, matrix_title(view, panels[i].matrix).text);
        for (int block = 0; block < panels[i].shape.blocks; block++)
            draw_block(svg, view, &panels[i], block, top + LINE);
    }
    fputs("</svg>\n", svg);
}
