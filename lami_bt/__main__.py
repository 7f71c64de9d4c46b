from lami_bt.cli.main import main

main()
