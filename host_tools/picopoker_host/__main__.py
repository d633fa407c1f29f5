"""`python -m picopoker_host` is the `picopoker` command."""

from picopoker_host.cli import main

raise SystemExit(main())
