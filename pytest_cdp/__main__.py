from pytest_cdp.cli.main import main

raise SystemExit(main())
