<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>src/bin/ledger</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/libexec/launch.sh</source>
      <outputDirectory>libexec</outputDirectory>
    </file>
    <file>
      <source>${project.build.directory}/ledger.bash</source>
      <outputDirectory>completion</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>LICENSE*</include>
        <include>docs/**</include>
        <include>editor/**</include>
        <include>examples/**</include>
        <include>scenarios/**</include>
        <include>schemas/src/main/avro/**</include>
        <include>sdk/**</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <exclude>**/node_modules/**</exclude>
        <exclude>**/__pycache__/**</exclude>
        <exclude>**/.ledger/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>${artifact.groupId}.${artifact.artifactId}-${artifact.version}.jar</outputFileNameMapping>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
