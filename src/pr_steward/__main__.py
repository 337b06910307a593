from pr_steward.commands.cli import main

raise SystemExit(main())
