#include "tools/common/patch_review.h"

AgePatchFindings age_review_patches(AgeGame *game, AgeShowProgress *progress)
{
    AgePatchReview *review = age_patch_review_new(game);
    for (bool has_more = true; has_more;) {
        size_t done, total;
        has_more = age_patch_review_step(review, &done, &total);
        age_show_progress(progress, "reading the patches", done, total);
    }
    return age_patch_review_finish(review);
}
