package effectledger.cli.command.play;

import picocli.CommandLine.Command;

@Command(
        name = "import",
        description = "Turn an Unreal project into rules, or a combat log into rules and commands.%n",
        commandListHeading = "%nSources:%n",
        synopsisSubcommandLabel = "SOURCE",
        subcommands = {ImportUnrealCommand.class, ImportWowCommand.class},
        footer = {"  ledger import unreal MyGame --out rules", "  ledger import wow WoWCombatLog.txt --out raid"})
public final class ImportCommand {}
