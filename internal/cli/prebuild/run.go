package prebuild

import (
	"context"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// run starts a GOOS=js module with no browser, and returns what its runtime
// printed. The module reaches nothing outside its own memory.
func run(ctx context.Context, module []byte) (output string, err error) {
	// To compile the module would take longer than to interpret the little of it that runs.
	runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter().WithCloseOnContextDone(true))
	defer runtime.Close(ctx)
	compiled, err := runtime.CompileModule(ctx, module)
	if err != nil {
		return "", err
	}
	page := &stubBrowser{}
	if err := provideImports(ctx, runtime, compiled, page); err != nil {
		return "", err
	}
	instance, err := runtime.InstantiateModule(ctx, compiled, wazero.NewModuleConfig())
	if err != nil {
		return "", err
	}
	// Packages count on os.Args[0]. Memory starts as zeros, which end the name, the arguments and the environment.
	const nameAddress, argumentsAddress = 4096, 4104
	instance.Memory().WriteString(nameAddress, "js")
	instance.Memory().WriteUint64Le(argumentsAddress, nameAddress)
	_, err = instance.ExportedFunction("run").Call(ctx, 1, argumentsAddress)
	return page.output.String(), err
}

// provideImports gives the module all that it imports. Only Go's own imports do anything.
func provideImports(ctx context.Context, runtime wazero.Runtime, compiled wazero.CompiledModule, page *stubBrowser) error {
	builders := map[string]wazero.HostModuleBuilder{}
	for _, imported := range compiled.ImportedFunctions() {
		from, name, _ := imported.Import()
		if builders[from] == nil {
			builders[from] = runtime.NewHostModuleBuilder(from)
		}
		handle := func(_ context.Context, module api.Module, stack []uint64) {
			if from == "gojs" && len(stack) == 1 {
				page.handleImport(name, frame{module.Memory(), api.DecodeU32(stack[0])})
			}
			clear(stack)
		}
		function := builders[from].NewFunctionBuilder()
		function.WithGoModuleFunction(api.GoModuleFunc(handle), imported.ParamTypes(), imported.ResultTypes()).Export(name)
	}
	for _, builder := range builders {
		if _, err := builder.Instantiate(ctx); err != nil {
			return err
		}
	}
	return nil
}
