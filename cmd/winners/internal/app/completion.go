package app

import (
	"context"
	"io"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
)

func completionCommand() cmdline.Command {
	return cmdline.Command{
		Name:      "completion",
		Arguments: "bash|zsh|fish",
		Summary:   "print a script that makes Tab complete commands and flags",
		Help: `Put one of these in your shell's start-up file:
  eval "$(winners completion bash)"
  source <(winners completion zsh)
  winners completion fish | source`,
		SubjectName: "the shell",
		Subjects:    cmdline.Shells,
		Read:        readCompletion,
	}
}

func readCompletion(l *cmdline.Line) cmdline.Job {
	out := readEnv(l).out
	l.Want()
	script, err := cmdline.CompletionScript(l.Subject)
	l.Fail(err)
	return func(ctx context.Context) error {
		return out.Write(ctx, func(w io.Writer) error {
			_, err := w.Write(script)
			return err
		})
	}
}
