#include "tools/translation/findings.h"

const char *age_finding_kind_name(AgeFindingKind kind)
{
    static const char *const names[AGE_FINDING_KINDS] = {"untranslated", "stale", "overflow", "markup"};
    return names[kind];
}

void age_findings_add(AgeFindings *findings, AgeFindingKind kind, const char *path, uint32_t line,
                      char *detail)
{
    age_array_push(findings, (AgeFinding){kind, age_strdup(path), line, detail});
}

void age_findings_free(AgeFindings *findings)
{
    AGE_EACH (finding, findings) {
        free(finding->path);
        free(finding->detail);
    }
    age_array_free(findings);
}
