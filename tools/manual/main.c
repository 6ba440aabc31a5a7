#include "manual.h"

#include "base/array.h"
#include "base/output.h"
#include "cli/terminal.h"

static const struct {
    const char *name;
    void (*write)(Text *text);
} documents[] = {
    {"collsim.1", write_man_page},
    {"collsim.bash", write_bash_completion},
    {"collsim.zsh", write_zsh_completion},
};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < COUNT_OF(documents); i++) {
        if (strcmp(argv[1], documents[i].name) != 0)
            continue;
        Text text = {0};
        Error error;
        documents[i].write(&text);
        Status status = output_save(NULL, &text, &error) ? STATUS_OK : report_error(&error);
        text_free(&text);
        return (int)status;
    }
    report_line("Usage: manual collsim.1|collsim.bash|collsim.zsh");
    return STATUS_BAD_INPUT;
}
