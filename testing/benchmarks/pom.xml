<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>effectledger</groupId>
    <artifactId>effect-ledger</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>benchmarks</artifactId>
  <description>Measures the ledger against what Kafka and Avro alone can do.</description>

  <dependencies>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>cli</artifactId>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>testkit</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>test-stack</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>
</project>
