using System.IO;
using UnrealBuildTool;

public class EffectLedger : ModuleRules
{
	public EffectLedger(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new string[] { "Core", "CoreUObject", "DeveloperSettings", "Engine" });
		PrivateDependencyModuleNames.AddRange(new string[] {
			"AssetRegistry", "CoreOnline", "GameplayAbilities", "GameplayTags", "GameplayTasks", "HTTP" });

		string Client = Path.GetFullPath(Path.Combine(PluginDirectory, "..", "cpp"));
		if (!Directory.Exists(Client))
		{
			throw new BuildException("Effect Ledger needs its client in {0}. Copy the whole sdk folder into Plugins.", Client);
		}
		PrivateIncludePaths.Add(Path.Combine(Client, "include"));
	}
}
