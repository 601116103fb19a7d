package app

import (
	"context"
	"io"

	"github.com/winners/winners/cmd/winners/internal/cmdline"
)

func completionCommand() cmdline.Command {
	c := cmdline.Command{
		Name:      "completion",
		Arguments: "SHELL",
		Summary:   "Print a shell completion script",
		Help: `
  eval "$(winners completion bash)"
  source <(winners completion zsh)
  winners completion fish | source

To enable tab completion of commands and flags, add the line for your shell to
its startup file, such as ~/.bashrc.`,
	}
	for _, shell := range cmdline.Shells {
		prepare := func(inv *cmdline.Invocation) cmdline.Job {
			out := newEnv(inv).out
			inv.ExactArgs()
			return func(ctx context.Context) error {
				return out.Write(ctx, func(w io.Writer) error { return cmdline.WriteCompletion(w, shell) })
			}
		}
		c.Commands = append(c.Commands, cmdline.Command{
			Name: shell, Summary: "Print the completion script for " + shell, Help: c.Help, Prepare: prepare,
		})
	}
	return c
}
