//go:build !js

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/webmcpgo/webmcp-go/internal/cli/build"
)

type buildFlags struct {
	outputDir, previous string
	optimization        build.Optimization
	dev                 bool
}

func buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build [PKG]",
		Short: "Write a static site",
		Long: `Write a static site: webmcp.js with the tools of PKG/tools.json, the module and
Go's wasm_exec.js under content-hashed names, and the files of PKG/web, with
.br and .gz variants of all but pages. It needs no browser.

For returning visitors it writes a patch from each of the last three builds in
the output directory, or in the deployed site that --previous names.

The previous build's hashed files stay, for tabs that are still open. Files that
a build did not write, or that were edited since, are never touched, and a failed
build changes nothing.`,
		Example: "  webmcp build -o dist .\n  webmcp build --previous https://shop.example/ -o dist ./tools",
		Args:    cobra.MaximumNArgs(1),
		PreRunE: rejectStale,
	}
	f := &buildFlags{}
	cmd.Flags().StringVarP(&f.outputDir, "output", "o", "dist", "the `directory` to write")
	cmd.Flags().StringVar(&f.previous, "previous", "", "the deployed build to write a patch from, as a `directory or URL`")
	cmd.Flags().Func("optimize", "favor `size or speed` (default: size, unless the program is large)", f.setOptimization)
	cmd.Flags().BoolVar(&f.dev, "dev", false, "skip compression and patches, for a build on each save")
	asJSON := cmd.Flags().Bool("json", false, "print the files and their sizes as JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		site, err := f.buildSite(cmd, getTargetArgument(args))
		if err != nil {
			return err
		}
		return printSizes(cmd, site, *asJSON)
	}
	return cmd
}

func (f *buildFlags) setOptimization(value string) error {
	f.optimization = build.Optimization(value)
	if f.optimization != build.OptimizeSize && f.optimization != build.OptimizeSpeed {
		return errors.New(`expected "size" or "speed"`)
	}
	return nil
}

func (f *buildFlags) buildSite(cmd *cobra.Command, target string) (*build.Site, error) {
	if f.dev && f.previous != "" {
		return nil, errors.New("--dev writes no patches; remove --dev or --previous")
	}
	pkg, err := locate(cmd, target)
	if err != nil {
		return nil, err
	}
	if err := pkg.CheckOutput(f.outputDir); err != nil {
		return nil, err
	}
	opts := build.Options{Optimization: f.optimization}
	if f.dev {
		opts.Mode = build.Dev
	}
	site, err := pkg.Site(cmd.Context(), opts)
	if err != nil {
		return nil, err
	}
	if !f.dev {
		cmd.PrintErrln("Compressing, which takes seconds for a changed module (--dev skips it)...")
		site.LoadPrevious(cmd.Context(), f.previous, f.outputDir)
		if err := site.Compress(cmd.Context(), f.outputDir); err != nil {
			return nil, err
		}
	}
	for _, remark := range site.Remarks {
		cmd.PrintErrln(remark)
	}
	if len(site.Tools) == 0 {
		cmd.PrintErrln(`No tools.json, so no tool is listed until the module has loaded; write one with "webmcp check --update".`)
	}
	return site, site.Write(f.outputDir)
}

func locate(cmd *cobra.Command, target string) (*build.Package, error) {
	pkg, err := build.Locate(cmd.Context(), target)
	if err == nil {
		cmd.PrintErrf("Compiling %s...\n", filepath.Base(pkg.Dir))
	}
	return pkg, err
}

func printSizes(cmd *cobra.Command, site *build.Site, asJSON bool) error {
	type size struct {
		Name   string `json:"name"`
		Bytes  int    `json:"bytes"`
		Gzip   int    `json:"gzip,omitempty"`
		Brotli int    `json:"brotli,omitempty"`
	}
	var sizes []size
	for _, f := range slices.Concat(site.Files, site.Patches) {
		sizes = append(sizes, size{f.Name, len(f.Content), len(f.Gzip), len(f.Brotli)})
	}
	if asJSON {
		return printJSON(cmd, map[string]any{"files": sizes})
	}
	kB := func(bytes int) string {
		if bytes == 0 {
			return fmt.Sprintf("%9s", "-")
		}
		return fmt.Sprintf("%9.1f", float64(bytes)/1000)
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "FILE\t%9s\t%9s\t%9s\n", "kB", "GZIP", "BROTLI")
	for _, s := range sizes {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", s.Name, kB(s.Bytes), kB(s.Gzip), kB(s.Brotli))
	}
	return table.Flush()
}
