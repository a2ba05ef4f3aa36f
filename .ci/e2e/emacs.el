;;; Drives a real Emacs, set up by the snippet in docs/editors.md, on a broken file.  -*- lexical-binding: t -*-

(defun aego-await (what holds)
  (let ((deadline (+ (float-time) 30)))
    (while (not (funcall holds))
      (when (> (float-time) deadline)
        (error "FAIL: Emacs: timed out waiting for %s" what))
      (accept-process-output nil 0.05))))

(find-file (getenv "AEGO_FILE"))
;; Batch mode has no command loop, which is what starts eglot and Flymake.
(run-hooks 'post-command-hook)
(aego-await "the server" #'eglot-managed-p)
(aego-await "the diagnostic" (lambda () (flymake-start) (flymake-diagnostics)))
(let ((found (car (flymake-diagnostics))))
  (unless (and (eq (char-after (flymake-diagnostic-beg found)) ?:)
               (string-match-p "takes `=`" (flymake-diagnostic-text found)))
    (error "FAIL: Emacs: %S" found)))
(princ "ok: Emacs\n")
