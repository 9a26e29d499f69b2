<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>effectledger</groupId>
    <artifactId>effect-ledger</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>client</artifactId>
  <description>A producer for games and a live view of attributes for services.</description>

  <properties>
    <library.skip>false</library.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>schemas</artifactId>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>embedded</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>test-stack</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The example is a project of its own. Here it is compiled and linted with the tests. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.testSourceDirectory}</root>
                <root>${project.basedir}/../examples/clients/java/src/main/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
