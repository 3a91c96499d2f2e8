//go:build corpus && !js

package corpus_test

import (
	"reflect"

	"github.com/google/go-github/v93/github"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/events"
	"github.com/moby/moby/api/types/image"
	"github.com/moby/moby/api/types/network"
	"github.com/moby/moby/api/types/plugin"
	"github.com/moby/moby/api/types/swarm"
	"github.com/moby/moby/api/types/system"
	"github.com/moby/moby/api/types/volume"
	"github.com/sashabaranov/go-openai"
	"github.com/slack-go/slack"
	"github.com/stripe/stripe-go/v85"
	apps "k8s.io/api/apps/v1"
	batch "k8s.io/api/batch/v1"
	core "k8s.io/api/core/v1"
	networking "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

var modules = []module{
	{"go-github", "github.com/google/go-github", append(githubEvents(), github.Client{})},
	{"stripe-go", "github.com/stripe/stripe-go", []any{stripe.Client{}}},
	{"Kubernetes", "k8s.io", kubernetesKinds()},
	{"Slack", "github.com/slack-go/slack", []any{
		slack.Client{}, slack.InteractionCallback{}, slack.SectionBlock{}, slack.ActionBlock{}, slack.ContextBlock{}, slack.InputBlock{},
		slack.RichTextBlock{}, slack.HeaderBlock{}, slack.MessageEvent{},
	}},
	{"Docker", "github.com/moby/moby", []any{
		container.InspectResponse{}, container.CreateRequest{}, container.Summary{}, container.StatsResponse{}, events.Message{},
		image.InspectResponse{}, image.Summary{}, network.Inspect{}, network.CreateRequest{}, plugin.Plugin{}, swarm.Service{},
		swarm.Node{}, swarm.Task{}, swarm.Swarm{}, system.Info{}, system.DiskUsage{}, volume.Volume{},
	}},
	{"go-openai", "github.com/sashabaranov/go-openai", []any{openai.Client{}, openai.ErrorResponse{}}},
}

func githubEvents() (values []any) {
	for _, name := range github.MessageTypes() {
		values = append(values, github.EventForType(name))
	}
	return values
}

func kubernetesKinds() (values []any) {
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(core.AddToScheme, apps.AddToScheme, batch.AddToScheme, networking.AddToScheme)
	if err := groups.AddToScheme(scheme); err != nil {
		panic(err)
	}
	for _, t := range scheme.AllKnownTypes() {
		values = append(values, reflect.New(t).Interface())
	}
	return values
}
