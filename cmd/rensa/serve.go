package main

import (
	"fmt"
	"net"
	"net/http"

	"github.com/spf13/cobra"

	"rensa/internal/analysis"
	"rensa/internal/cli"
	"rensa/internal/loopback"
	"rensa/internal/server"
)

func init() { register(newServeCommand) }

// usualPort lets links to positions, and a game under way, outlive a restart.
const usualPort = 9155

type serveFlags struct {
	engineFlags
	port  uint16
	nodes int
	json  bool
}

func newServeCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Browse and analyse games, study positions and play, in the browser",
		Long: `Serve a web app on loopback, until Ctrl-C. It lists the matches, tournaments and
tuning runs under DIR (default: this folder), has a board for trying moves, and
lets you play the built-in players. Your games are saved in DIR/played.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, append(args, ".")[0]) },
	}
	flags.add(cmd)
	cmd.Flags().Uint16Var(&flags.port, "port", 0, fmt.Sprintf("the port on 127.0.0.1, or 0 for any (default: %d if it is free)", usualPort))
	cmd.Flags().IntVar(&flags.nodes, "nodes", 0, "fields to search for each turn that is analysed, in place of a time")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the address as JSON")
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command, dir string) error {
	options, err := f.analysisOptions(f.nodes)
	if err != nil {
		return err
	}
	if err := cli.InRange("nodes", f.nodes, 0, analysis.MostNodes); err != nil {
		return err
	}
	app, err := server.Open(dir, options)
	if err != nil {
		return err
	}
	defer app.Close()
	listener, err := f.listen(cmd)
	if err != nil {
		return err
	}
	return serveLocally(cmd, listener, app, "", f.json)
}

func (f *serveFlags) listen(cmd *cobra.Command) (net.Listener, error) {
	if !cmd.Flags().Changed("port") {
		if listener, err := loopback.Listen(usualPort); err == nil {
			return listener, nil
		}
	}
	return loopback.Listen(f.port)
}

// serveLocally prints the address, with a query if there is one, and serves until Ctrl-C.
func serveLocally(cmd *cobra.Command, listener net.Listener, handler http.Handler, query string, asJSON bool) (err error) {
	defer listener.Close()
	ctx, stop := cli.Interruptible(cmd)
	defer stop()
	address := fmt.Sprintf("http://%s/%s", listener.Addr(), query)
	if asJSON {
		err = cli.PrintJSON(cmd, map[string]string{"url": address})
	} else {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Open %s in a browser. Ctrl-C stops the server.\n", address)
	}
	if err != nil {
		return err
	}
	return loopback.Serve(ctx, listener, handler)
}
