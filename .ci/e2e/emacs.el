;;; Drives a real Emacs, set up by the snippet in docs/editors.md, on broken files.  -*- lexical-binding: t -*-

(defun aego-await (what holds)
  (let ((deadline (+ (float-time) 30)))
    (while (not (funcall holds))
      (when (> (float-time) deadline)
        (error "FAIL: Emacs: timed out waiting for %s" what))
      (accept-process-output nil 0.05))))

(defun aego-expect (file start message)
  "Open FILE, whose first diagnostic must stand at the text START and hold MESSAGE."
  (find-file file)
  ;; Batch mode has no command loop, which is what starts eglot and Flymake.
  (run-hooks 'post-command-hook)
  (aego-await "the server" #'eglot-managed-p)
  (aego-await "the diagnostic" (lambda () (flymake-start) (flymake-diagnostics)))
  (let ((found (car (flymake-diagnostics))))
    (goto-char (flymake-diagnostic-beg found))
    (unless (and (looking-at-p start) (string-match-p message (flymake-diagnostic-text found)))
      (error "FAIL: Emacs: %S" found))))

(aego-expect (getenv "AEGO_FILE") ":" "takes `=`")
(delete-char 1)
(insert "=")
(save-buffer)
(aego-expect "scripts/hero.aes" "Defalt" "`Default`")
(princ "ok: Emacs\n")
