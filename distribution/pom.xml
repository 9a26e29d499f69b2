<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>effectledger</groupId>
    <artifactId>effect-ledger</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>distribution</artifactId>
  <packaging>pom</packaging>
  <description>Gathers the jars for a checkout's ./ledger, and packs the release archives.</description>

  <dependencies>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>cli</artifactId>
    </dependency>
    <dependency>
      <!-- Named again because the parent's test scope would win over the cli's. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>launcher</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <prependGroupId>true</prependGroupId>
                  <outputDirectory>${project.build.directory}/launcher/next</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <finalName>effect-ledger-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                  <descriptors>
                    <descriptor>src/archive.xml</descriptor>
                  </descriptors>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>completion</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <java classname="effectledger.cli.Ledger" classpathref="maven.runtime.classpath" fork="true"
                          failonerror="true" logError="true" output="${project.build.directory}/ledger.bash">
                      <arg value="completion"/>
                    </java>
                  </target>
                </configuration>
              </execution>
              <execution>
                <!-- It reads what the assembly wrote, so this plug-in is listed after that one. -->
                <id>platforms</id>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <ant antfile="src/platforms.xml">
                      <property name="target" value="${project.build.directory}"/>
                      <property name="release" value="effect-ledger-${project.version}"/>
                    </ant>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
