// collsim render: draws a scenario as an SVG picture or an HTML replay.
#include "render/render.h"
#include "base/path.h"
#include "base/spelling.h"
#include "cli/destinations.h"
#include "cli/process.h"
#include "cli/terminal.h"

static const char *const kind_names[] = {[RENDER_PICTURE] = "svg", [RENDER_REPLAY] = "html", NULL};

static bool read_kind(const Arguments *arguments, const char *path, RenderKind *kind,
                      Error *error) {
    const char *dot = strrchr(path, '.');
    const char *extension = !dot ? "" : same_word(dot, ".htm") ? "html" : dot + 1;
    int chosen = log_find_name(kind_names, extension, strlen(extension));
    if (!arguments_choice(arguments, "format", kind_names, &chosen, error))
        return false;
    if (chosen < 0 && strcmp(path, "-") == 0)
        return FAIL(error, STATUS_BAD_INPUT,
                    "say what to write: -o FILE.svg for a picture or -o FILE.html for a replay");
    if (chosen < 0)
        return FAIL(error, STATUS_BAD_INPUT,
                    "cannot tell what %s is to be: end it in .svg for a picture or .html for a "
                    "replay, or give --format",
                    path);
    *kind = (RenderKind)chosen;
    return true;
}

static bool read_view(const Arguments *arguments, Loaded *loaded, View *view, Error *error) {
    if (!view_read(view, loaded, error))
        return false;
    int plane = (int)view->plane;
    if (!arguments_choice(arguments, "plane", plane_names, &plane, error) ||
        !arguments_integer(arguments, "frame", 0, LARGEST_WHOLE, &view->frame, error) ||
        !arguments_integer(arguments, "every", 1, LARGEST_WHOLE, &view->every, error))
        return false;
    view->plane = (PlaneName)plane;
    if (arguments_has(arguments, "y-down"))
        view->y_sense = Y_DOWN;
    Values trails = arguments_all(arguments, "trails");
    if (trails.count > 0) {
        view->trails = trails.items;
        view->trail_count = trails.count;
    }
    return true;
}

static const char *title_from_path(const char *path) {
    return strcmp(path, "-") == 0 ? "collsim" : path_name(path);
}

static bool show_progress(void *progress, int64_t done, int64_t total, Error *error) {
    progress_update(progress, (uint64_t)done, (uint64_t)total);
    return keep_going(error);
}

// The output is opened first, so that a bad path is found before the run and not after it.
static bool draw(const Arguments *arguments, const Scenario *scenario, RenderOptions options,
                 const char *path, Error *error) {
    Progress progress = progress_start("frames", arguments_has(arguments, "quiet"));
    options.run.on_frame = show_progress;
    options.run.frame_context = &progress;
    Output output = {0};
    Text text = {0};
    catch_interrupts();
    bool ok = output_open(&output, path, error) && render(&text, scenario, &options, error);
    progress_clear(&progress);
    ok = ok && output_drain(&output, &text, error) && keep_going(error) &&
         output_commit(&output, error);
    output_discard(&output);
    text_free(&text);
    return ok;
}

static Status render_main(const Arguments *arguments) {
    const char *source = arguments->operands.items[0];
    const char *path =
        arguments_has(arguments, "output") ? arguments_value(arguments, "output") : "-";
    RenderOptions options = {.untitled = title_from_path(source),
                             .run.sim = default_sim_options(arguments)};
    LoadOptions load_options;
    Loaded loaded;
    Error error;
    if (!read_kind(arguments, path, &options.kind, &error) ||
        !read_thread_count(arguments, "threads", &options.run.sim.threads, &error) ||
        !read_load_options(arguments, &load_options, &error) ||
        !load_file(&loaded, source, &load_options, &error))
        return report_error(&error);
    bool done = check_inputs_spared(&(Destinations){.save = path}, source, &loaded, &error) &&
                read_view(arguments, &loaded, &options.view, &error) &&
                draw(arguments, &loaded.scenario, options, path, &error);
    loaded_free(&loaded);
    return done ? STATUS_OK : report_error(&error);
}

static const OptionGroup output_options = {
    "Output",
    (const Option[]){
        {"output", 'o', "FILE", "a picture if it ends in .svg, a replay if it ends in .html"},
        {"format", 'f', "svg|html", "default: by the extension; without -o, to standard output"},
        {"threads", 0, "N",
         "use at most N threads (default: the usable CPUs); the output stays the same"},
        {0},
    },
};

static const OptionGroup view_options = {
    "View",
    (const Option[]){
        {"plane", 0, "xy|xz|yz", "the plane on which to show a 3D scene (default: xy)"},
        {"y-down", 0, NULL, "let the upright axis point down (default: if gravity is along it)"},
        {"trails", 0, "GLOB",
         "draw the paths of these bodies and mark their hits; repeatable (default: all, or a few "
         "of a crowd)"},
        {"frame", 0, "N",
         "the frame that a picture shows (default: the last) or a replay opens at (default: 0)"},
        {"every", 0, "N",
         "in a picture, leave a ghost of each trailed body every N frames; in a replay, keep only "
         "every Nth frame"},
        {0},
    },
};

const Command render_command = {
    .name = "render",
    .operands = "SCENARIO",
    .summary = "draw a scenario as an SVG picture or an HTML replay",
    .details =
        "Runs the scenario and draws it. A picture shows shapes, trails and hits. A replay is "
        "one file that plays in a browser, with no network. The View options replace the "
        "keys of the scenario's \"view\". A run too large to draw is thinned, with a warning "
        "that says how.",
    .examples = "collsim render scene.json -o scene.html\n"
                "collsim render scene.json -o scene.svg --trails 'ball*' --every 10\n"
                "collsim render range.json -o above.svg --plane xz --frame 120\n",
    .least_operands = 1,
    .most_operands = 1,
    .groups = {&output_options, &view_options, &scenario_options},
    .main = render_main,
};
