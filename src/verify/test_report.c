#include "verify/test_report.h"

#define GREEN "\x1b[32m"
#define RED "\x1b[1;31m"
#define RESET "\x1b[0m"

static size_t error_count(const TestReport *report) {
    return report->counts[STATUS_BAD_INPUT] + report->counts[STATUS_UNFINISHED];
}

static size_t failed_count(const TestReport *report) {
    return report->counts[STATUS_MISMATCH] + error_count(report);
}

static size_t total_count(const TestReport *report) {
    return report->counts[STATUS_OK] + failed_count(report);
}

// A control character in a file's name must not start a line of its own or command the terminal.
static void add_printable(Text *out, const char *text, size_t length, const char *escaped) {
    for (size_t i = 0; i < length; i++) {
        bool control = (unsigned char)text[i] < ' ';
        if (!control && strchr(escaped, text[i]))
            text_add_char(out, '\\');
        text_add_bytes(out, control ? "?" : &text[i], 1);
    }
}

static void add_lines(Text *out, const char *prefix, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        text_add(out, prefix);
        add_printable(out, lines, length, "");
        text_add_char(out, '\n');
        lines += length + (lines[length] == '\n');
    }
}

static void add_junit_case(Text *xml, const char *path, const Verdict *verdict) {
    text_add(xml, "    <testcase classname=\"collsim\" name=\"");
    text_add_xml(xml, path);
    text_add(xml, "\" file=\"");
    text_add_xml(xml, path);
    if (verdict->status == STATUS_OK) {
        text_add(xml, "\"/>\n");
        return;
    }
    const char *element = verdict->status == STATUS_MISMATCH ? "failure" : "error";
    const char *details = text_string(&verdict->details);
    Text headline = {0};
    text_add_bytes(&headline, details, strcspn(details, "\n"));
    text_format(xml, "\">\n      <%s message=\"", element);
    text_add_xml(xml, text_string(&headline));
    text_add(xml, "\">");
    text_add_xml(xml, details);
    text_format(xml, "</%s>\n    </testcase>\n", element);
    xml->failed |= headline.failed;
    text_free(&headline);
}

void report_begin(const TestReport *report, size_t scenario_count, Text *out) {
    if (report->style == REPORT_TAP)
        text_format(out, "TAP version 13\n1..%zu\n", scenario_count);
}

void report_verdict(TestReport *report, const char *path, const Verdict *verdict, Text *out) {
    bool passed = verdict->status == STATUS_OK, tap = report->style == REPORT_TAP;
    const char *word = passed ? "PASS" : "FAIL";
    report->counts[verdict->status]++;
    if (tap)
        text_format(out, "%s %zu - ", passed ? "ok" : "not ok", total_count(report));
    else if (report->style == REPORT_COLOR)
        text_format(out, "%s%s" RESET " ", passed ? GREEN : RED, word);
    else
        text_format(out, "%s ", word);
    // In TAP, "# TODO" in a name would excuse the failure.
    add_printable(out, path, strlen(path), tap ? "#\\" : "");
    text_add(out, verdict->golden_written ? " (golden log written)\n" : "\n");
    add_lines(out, tap ? "# " : "  ", text_string(&verdict->details));
    out->failed |= verdict->details.failed;
    if (report->with_junit)
        add_junit_case(&report->junit_cases, path, verdict);
}

void report_end(const TestReport *report, Text *out) {
    text_format(out, "%s%zu passed, %zu failed\n", report->style == REPORT_TAP ? "# " : "",
                report->counts[STATUS_OK], failed_count(report));
}

static void open_suite(const TestReport *report, const char *start, Text *out) {
    text_format(out, "%s name=\"collsim\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", start,
                total_count(report), report->counts[STATUS_MISMATCH], error_count(report));
}

void report_junit(const TestReport *report, Text *out) {
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_suite(report, "<testsuites", out);
    open_suite(report, "  <testsuite", out);
    text_add(out, text_string(&report->junit_cases));
    text_add(out, "  </testsuite>\n</testsuites>\n");
    out->failed |= report->junit_cases.failed;
}

Status report_status(const TestReport *report) {
    if (report->counts[STATUS_UNFINISHED] > 0)
        return STATUS_UNFINISHED;
    if (report->counts[STATUS_BAD_INPUT] == total_count(report))
        return STATUS_BAD_INPUT;
    return failed_count(report) > 0 ? STATUS_MISMATCH : STATUS_OK;
}

void report_free(TestReport *report) {
    text_free(&report->junit_cases);
}
