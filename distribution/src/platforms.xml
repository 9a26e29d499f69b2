<?xml version="1.0" encoding="UTF-8"?>
<!-- From the archive for all platforms, makes one for each. Only five jars differ: they keep one native library each. -->
<project name="platforms" default="all">
  <property name="work" location="${target}/platforms"/>

  <macrodef name="thin">
    <attribute name="jar"/>
    <attribute name="keep"/>
    <sequential>
      <local name="whole"/>
      <local name="file"/>
      <pathconvert property="whole">
        <fileset dir="${work}/all/${release}/lib" includes="@{jar}-*.jar"/>
      </pathconvert>
      <basename property="file" file="${whole}"/>
      <fail message="${file} has no native library at @{keep}. Look where this version keeps it.">
        <condition>
          <resourcecount when="ne" count="1">
            <zipfileset src="${whole}" includes="@{keep}"/>
          </resourcecount>
        </condition>
      </fail>
      <zip destfile="${work}/one/${release}/lib/${file}">
        <zipfileset src="${whole}" excludes="**/*.so **/*.so_* **/*.a **/*.dll **/*.dylib **/*.jnilib"/>
        <zipfileset src="${whole}" includes="@{keep}"/>
      </zip>
    </sequential>
  </macrodef>

  <macrodef name="platform">
    <attribute name="name"/>
    <attribute name="rocksdb"/>
    <attribute name="duckdb"/>
    <attribute name="zstd"/>
    <attribute name="lz4"/>
    <attribute name="snappy"/>
    <sequential>
      <delete dir="${work}/one"/>
      <thin jar="org.rocksdb.rocksdbjni" keep="librocksdbjni-@{rocksdb}.*"/>
      <thin jar="org.duckdb.duckdb_jdbc" keep="libduckdb_java.so_@{duckdb}"/>
      <thin jar="com.github.luben.zstd-jni" keep="@{zstd}/libzstd*"/>
      <thin jar="at.yawk.lz4.lz4-java" keep="**/@{lz4}/liblz4*"/>
      <thin jar="org.xerial.snappy.snappy-java" keep="**/@{snappy}/libsnappy*"/>
      <delete file="${target}/${release}-@{name}.tar.gz"/>
      <tar destfile="${target}/${release}-@{name}.tar.gz" compression="gzip" longfile="posix" encoding="UTF-8">
        <fileset dir="${work}/one"/>
        <!-- Taken straight from the archive, these keep their modes. -->
        <restrict>
          <tarfileset src="${work}/all.tar" encoding="UTF-8" defaultexcludes="false"/>
          <not xmlns="antlib:org.apache.tools.ant.types.resources.selectors">
            <name regex="/lib/.*\.(rocksdbjni|duckdb_jdbc|zstd-jni|lz4-java|snappy-java)-[^/]*\.jar$"/>
          </not>
        </restrict>
      </tar>
    </sequential>
  </macrodef>

  <target name="all">
    <delete dir="${work}"/>
    <mkdir dir="${work}"/>
    <gunzip src="${target}/${release}.tar.gz" dest="${work}/all.tar"/>
    <untar src="${work}/all.tar" dest="${work}/all" encoding="UTF-8"/>
    <platform name="linux-x86_64" rocksdb="linux64" duckdb="linux_amd64"
              zstd="linux/amd64" lz4="linux/amd64" snappy="Linux/x86_64"/>
    <platform name="linux-aarch64" rocksdb="linux-aarch64" duckdb="linux_arm64"
              zstd="linux/aarch64" lz4="linux/aarch64" snappy="Linux/aarch64"/>
    <platform name="macos-arm64" rocksdb="osx-arm64" duckdb="macos_arm64"
              zstd="darwin/aarch64" lz4="darwin/aarch64" snappy="Mac/aarch64"/>
    <delete dir="${work}"/>
  </target>
</project>
