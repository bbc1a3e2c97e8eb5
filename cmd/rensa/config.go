package main

import (
	"strings"

	"github.com/spf13/cobra"

	"rensa/ai"
	"rensa/internal/cli"
	"rensa/internal/config"
)

func init() { register(newConfigCommand) }

func newConfigCommand() *cobra.Command {
	var style, path string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Print every parameter with its value and a comment, as a --config file",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			loaded, err := loadConfig(cmd, path, style)
			if err != nil {
				return err
			}
			if asJSON {
				return cli.PrintJSON(cmd, config.Tree(loaded))
			}
			text, err := config.Marshal(loaded)
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(text)
			return err
		},
	}
	cmd.Flags().StringVar(&style, "style", "", "player whose defaults to print: "+strings.Join(ai.Styles(), ", "))
	cmd.Flags().StringVar(&path, "config", "", "TOML `FILE` to check and fill in")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}
