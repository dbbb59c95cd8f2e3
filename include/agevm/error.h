/* How agevm reports failure. */
#ifndef AGEVM_ERROR_H
#define AGEVM_ERROR_H

/* A call that can fail returns false or NULL and leaves one line of UTF-8 here, naming the file, the place
 * and, where there is one, the remedy. The caller owns the struct; there is nothing to free. Its size is
 * final. */
typedef struct AgeError {
    char message[1024];
} AgeError;

#endif
