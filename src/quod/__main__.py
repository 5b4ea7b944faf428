from quod.cli import main

main()
