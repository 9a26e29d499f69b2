<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>effectledger</groupId>
    <artifactId>effect-ledger</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>engine</artifactId>
  <description>The rules model, ordering, decide and fold. Pure: no clock, I/O or threads.</description>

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
      <artifactId>random-fights</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
