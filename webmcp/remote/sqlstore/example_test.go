//go:build !js

package sqlstore_test

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"os"

	"github.com/webmcpgo/webmcp-go/webmcp/remote"
	"github.com/webmcpgo/webmcp-go/webmcp/remote/sqlstore"
)

// The program imports the driver, here github.com/jackc/pgx/v5/stdlib.
func ExampleNew() {
	db, err := sql.Open("pgx", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	handler, err := remote.NewHandler( /* the site's tools */ )
	if err != nil {
		log.Fatal(err)
	}
	handler.Store, err = sqlstore.New(context.Background(), db)
	if err != nil {
		log.Fatal(err)
	}
	http.Handle("/tools", handler)
}
